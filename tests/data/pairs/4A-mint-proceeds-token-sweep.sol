// Mint proceeds are locked because the inherited sweep moves only tokens; the fix adds an ether branch.
pragma solidity 0.8.39;

interface IERC20 { function transfer(address to, uint256 v) external returns (bool); }

abstract contract Sweepable {
    address public immutable keeper = msg.sender;

    function withdraw(address asset, uint256 amount) external {
        require(msg.sender == keeper, "keeper");
        if (asset == address(0)) { //+
            (bool ok, ) = keeper.call{value: amount}(""); //+
            require(ok, "send"); //+
            return; //+
        } //+
        require(IERC20(asset).transfer(keeper, amount), "transfer");
    }
}

contract Passes is Sweepable {
    uint256 public minted;
    mapping(uint256 => address) public holderOf;

    function mint() external payable {
        require(msg.value == 0.05 ether, "price");
        holderOf[++minted] = msg.sender;
    }
}
