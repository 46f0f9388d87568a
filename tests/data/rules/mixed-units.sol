pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

interface IERC4626 {
    function balanceOf(address who) external view returns (uint);
    function convertToAssets(uint shares) external view returns (uint);
    function deposit(uint assets, address receiver) external returns (uint);
    function withdraw(uint assets, address receiver, address owner) external returns (uint);
    function redeem(uint shares, address receiver, address owner) external returns (uint);
}

contract Strategy is Owned {
    IERC4626 vault;
    function exit() external onlyOwner { uint all = vault.balanceOf(address(this)); vault.withdraw(all, owner, address(this)); } //~ medium
}

contract Voting {
    struct Proposal { uint64 end; uint votes; }
    mapping(uint => Proposal) all;
    function propose(uint id) external { all[id].end = uint64(block.number + 7200); }
    function vote(uint id) external { if (block.timestamp > all[id].end) revert(); all[id].votes++; } //~ medium
}

// The shares are converted first.
contract Converted is Owned {
    IERC4626 vault;
    function exit() external onlyOwner { vault.withdraw(vault.convertToAssets(vault.balanceOf(address(this))), owner, address(this)); }
}

// The duration is turned into blocks.
contract Blocks {
    uint end = block.number + 7 days / 12 seconds;
    function over() external view returns (bool) { return block.number > end; }
}
