// setup can be run again to become the keeper who may destroy the wallet; the fix lets it run only once, at construction.
pragma solidity ^0.5.10;

contract Kept {
    address payable public keeper;
    function setup(address payable k) public {
        require(keeper == address(0), "already set"); //+
        require(k != address(0), "zero");
        keeper = k;
    }
    modifier onlyKeeper() {
        require(msg.sender == keeper, "not keeper");
        _;
    }
}

contract DepositBox is Kept {
    constructor() public { setup(msg.sender); }
    function() external payable {}
    function forward(address payable to, uint256 amount) external onlyKeeper {
        to.transfer(amount);
    }
    function dispose() external onlyKeeper {
        selfdestruct(keeper);
    }
}
