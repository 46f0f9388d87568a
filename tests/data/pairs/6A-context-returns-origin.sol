// The inherited _msgSender returns tx.origin and feeds onlyOwner; the fix returns msg.sender.
pragma solidity ^0.8.0;

abstract contract Context {
    function _msgSender() internal view virtual returns (address) {
        return tx.origin; //-
        return msg.sender; //+
    }
}

abstract contract Owned is Context {
    address public owner = msg.sender;
    modifier onlyOwner() {
        require(_msgSender() == owner, "not owner");
        _;
    }
}

contract Points is Owned {
    mapping(address => uint256) public balanceOf;
    event Minted(address indexed to, uint256 amount, address submitter);
    function mint(address to, uint256 amount) external onlyOwner {
        balanceOf[to] += amount;
        emit Minted(to, amount, tx.origin);
    }
}
