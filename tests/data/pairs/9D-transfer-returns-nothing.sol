// The inherited transfer returns no value; the fix returns true.
pragma solidity 0.5.17;

contract BasicToken {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    event Transfer(address indexed from, address indexed to, uint256 value);
    function transfer(address to, uint256 v) external { //-
    function transfer(address to, uint256 v) external returns (bool) { //+
        _move(msg.sender, to, v);
        return true; //+
    }

    function _move(address from, address to, uint256 v) internal {
        require(to != address(0) && balanceOf[from] >= v, "refused");
        balanceOf[from] -= v;
        balanceOf[to] += v;
        emit Transfer(from, to, v);
    }
}

contract HarborToken is BasicToken {
    mapping(address => mapping(address => uint256)) public allowance;
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor() public {
        totalSupply = balanceOf[msg.sender] = 1e26;
        emit Transfer(address(0), msg.sender, 1e26);
    }

    function approve(address spender, uint256 v) external returns (bool) {
        allowance[msg.sender][spender] = v;
        emit Approval(msg.sender, spender, v);
        return true;
    }

    function transferFrom(address from, address to, uint256 v) external returns (bool) {
        require(allowance[from][msg.sender] >= v, "allowance");
        allowance[from][msg.sender] -= v;
        _move(from, to, v);
        return true;
    }
}
